"""Verdicts on a program. It knows no format; `proofs.Proofs` is the way in."""
