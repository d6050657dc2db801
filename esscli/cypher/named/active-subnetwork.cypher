// The active subnetwork at a time point
// The interactions that are active then, starting with those between POEM's best proteins.
// $time = 1
// $top = 100
WITH $time AS time
MATCH (p:Protein {dataset: $dataset})-[link:INTERACTS_WITH {esscli: true}]->(q)
USING INDEX SEEK p:Protein(dataset, id)
WHERE p.id IS NOT NULL AND time IN link.active_at
RETURN p.id AS protein, p.symbol AS symbol, q.id AS partner, q.symbol AS partner_symbol,
  link.active_at AS active_at,
  [p, q, link] AS picture
ORDER BY p.poem_rank + q.poem_rank, protein, partner LIMIT $top
