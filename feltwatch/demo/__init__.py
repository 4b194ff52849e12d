"""A simulated poker night. Only its pixels reach the referee."""
