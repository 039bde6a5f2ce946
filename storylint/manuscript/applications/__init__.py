"""The projects of novelists' applications, which declare a book's chapters and their order."""
