"""`chunkwise report`: from a class's hand-in files to a grade book and a page. See docs/teaching.md."""
