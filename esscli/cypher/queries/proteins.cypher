// The named properties of every protein, as columns in one record.
MATCH (p:Protein {dataset: $dataset})
USING INDEX SEEK p:Protein(dataset, id)
WHERE p.id IS NOT NULL AND p.esscli
WITH collect(p) AS proteins
RETURN [p IN proteins | p.id] AS ids, [name IN $names | [p IN proteins | p[name]]] AS columns
