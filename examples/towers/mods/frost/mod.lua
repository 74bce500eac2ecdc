return { name = "frost", version = "1.0.0", description = "A tower whose shots slow creeps down." }
