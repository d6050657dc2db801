// Each seed with its neighbours. A pair is listed once, under the end that sorts first.
MATCH (p:Protein {dataset: $dataset})
USING INDEX SEEK p:Protein(dataset, id)
WHERE p.id IS NOT NULL AND p.esscli
CALL (p) {
  MATCH (p)-[r:INTERACTS_WITH]->(q) WHERE r.esscli
  RETURN collect(q.id) AS neighbours,
         collect(CASE WHEN $name IS NOT NULL THEN coalesce(r[$name], NaN) END) AS values
}
RETURN p.id AS seed, neighbours, values
