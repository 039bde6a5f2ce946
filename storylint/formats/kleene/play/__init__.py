"""The rules of play: a scenario compiled to a program over bits and whole numbers, and the turns taken in it."""
