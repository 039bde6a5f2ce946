"""Lowers Harlowe and SugarCube to the program form."""
