"""`python -m hexwar`."""

from hexwar.cli import main

if __name__ == "__main__":
    main()
