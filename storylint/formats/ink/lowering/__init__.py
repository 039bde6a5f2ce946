"""Lowers a resolved story to a program.

`inference` and `reach` study the tree first. `context` holds what the whole story shares. The lowering itself is one
class in layers, as the language is mutually recursive: `expressions`, `calls`, `content`, `weave`.
"""
