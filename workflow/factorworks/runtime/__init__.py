"""What the rules and their scripts need: code hashes, intermediate files and the summary."""
