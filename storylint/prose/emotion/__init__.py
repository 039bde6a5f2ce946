"""What the emotional architecture is measured against."""
