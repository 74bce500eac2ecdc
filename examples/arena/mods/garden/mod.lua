return { name = "garden", version = "1.0.0", description = "A bee and ladybirds on a lawn." }
