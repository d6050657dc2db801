// Those of the named properties that some interaction has.
MATCH (p:Protein {dataset: $dataset})
USING INDEX SEEK p:Protein(dataset, id)
WHERE p.id IS NOT NULL AND p.esscli
MATCH (p)-[r:INTERACTS_WITH]->()
WHERE any(name IN $names WHERE r[name] IS NOT NULL) AND r.esscli
UNWIND [name IN $names WHERE r[name] IS NOT NULL] AS name
RETURN collect(DISTINCT name) AS names
