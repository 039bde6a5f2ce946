"""webnovel-writer's `.webnovel/`."""
