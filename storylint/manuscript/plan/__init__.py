"""What an author declared about pacing: genre, length, acts, and each chapter's tension, beats and hook."""
