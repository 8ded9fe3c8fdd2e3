"""Key poses, the script that strings them together in time, and the solver that turns one into a skeleton."""
