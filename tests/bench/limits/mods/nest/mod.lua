return { name = "nest" }
