"""Motion tables, poses, particles and physics scripts."""
