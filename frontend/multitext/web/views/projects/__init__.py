"""Create a project, steer it, and translate the interface with one."""
