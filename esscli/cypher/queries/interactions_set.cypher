// $partners has a map per protein, from a partner to the position of its value. That takes one
// pass over a protein's interactions, where a look-up per pair would take one each.
UNWIND range(0, size($ids) - 1) AS i
MATCH (p:Protein {dataset: $dataset, id: $ids[i]})
USING INDEX SEEK p:Protein(dataset, id)
MATCH (p)-[r:INTERACTS_WITH]->(q)
WITH r, $partners[i][q.id] AS at
WHERE at IS NOT NULL AND r.esscli
SET r[$name] = $values[at]
