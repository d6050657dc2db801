// Those of the named properties that some protein has.
MATCH (p:Protein {dataset: $dataset})
USING INDEX SEEK p:Protein(dataset, id)
WHERE p.id IS NOT NULL AND p.esscli
UNWIND [name IN $names WHERE p[name] IS NOT NULL] AS name
RETURN collect(DISTINCT name) AS names
