"""The set-up (4.1), strongpoints (14), victory (18), and what each seat may not know."""
