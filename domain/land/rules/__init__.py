"""The rules of the map itself, which are the same in every game that is played on one."""
