"""Table logs: what an onlooker at a real table could write down."""
