"""The forms that create a project, and those that steer it."""
