"""The local Neo4j: its installation, its life cycle and its Browser."""
