"""What Kleene adds to the verdicts that every format gets: its words, free text, drafts and open points."""
