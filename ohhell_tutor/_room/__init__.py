"""What the learners in a room share: tables, the class vote and live results."""
