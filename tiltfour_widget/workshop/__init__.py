"""The long runs behind the command line: benchmarks, the books, the proof and tuning."""
