"""Parties: up to 200 people behind one code, who play each round at many tables."""
