"""Everything that knows about colour depth, encodings, signals and slow links."""
