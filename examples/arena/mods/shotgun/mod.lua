return { name = "shotgun", version = "1.2.0", description = "A weapon that fires five shots in a fan." }
