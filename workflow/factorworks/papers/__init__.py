"""The replicated papers, a module or package each, and the grading of their printed cells."""
