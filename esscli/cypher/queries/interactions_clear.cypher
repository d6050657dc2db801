MATCH (p:Protein {dataset: $dataset})
USING INDEX SEEK p:Protein(dataset, id)
WHERE p.id IS NOT NULL AND p.esscli
MATCH (p)-[r:INTERACTS_WITH]->()
WHERE r.esscli
SET r[$name] = null
