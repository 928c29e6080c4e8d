"""What follows from finished matches: verdicts, boards, records, history and totals."""
