return {
  name = "risky",
  version = "1.0.0",
  description = "Faster drones and double points. Some drones leave a life behind.",
  optional = { "shotgun ^1.1" },
}
