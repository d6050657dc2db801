"""Files to a Dataset. Nothing here knows Neo4j."""
