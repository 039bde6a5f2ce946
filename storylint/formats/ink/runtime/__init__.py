"""ink's values, operators and output, as inkle's C# engine has them."""
