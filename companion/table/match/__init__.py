"""One game with its seats, fouls and penalties: an immutable `Match`, changed only by `apply(match, command)`."""
