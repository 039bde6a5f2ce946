"""What the chapters so far ask of the next one."""
