// Each time point's interactions, as two columns.
MATCH (p:Protein {dataset: $dataset})
USING INDEX SEEK p:Protein(dataset, id)
WHERE p.id IS NOT NULL AND p.esscli
WITH p, p.id AS first
MATCH (p)-[r:INTERACTS_WITH]->(q)
WHERE size(r.active_at) > 0 AND r.esscli
WITH first, q.id AS second, r.active_at AS times
UNWIND times AS time
RETURN time, collect(first) AS first, collect(second) AS second
