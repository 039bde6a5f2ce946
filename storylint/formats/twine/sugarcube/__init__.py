"""SugarCube 2: markup, macros and TwineScript."""
