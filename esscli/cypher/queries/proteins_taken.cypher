// Identifiers that the user's own proteins already have within this data set.
MATCH (p:Protein {dataset: $dataset})
USING INDEX SEEK p:Protein(dataset, id)
WHERE p.id IS NOT NULL AND p.esscli IS NULL
RETURN collect(p.id) AS ids
