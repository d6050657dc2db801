// A protein's partners
// The partners of the protein with this identifier or symbol, the best ranked first.
// With no name: the top hub's.
// $protein = ""
// $top = 50
WITH $protein AS wanted
MATCH (p:Protein {dataset: $dataset, esscli: true})
USING INDEX SEEK p:Protein(dataset, id)
WHERE p.id IS NOT NULL AND (wanted = '' OR toLower(wanted) IN [toLower(p.id), toLower(p.symbol)])
WITH p ORDER BY p.id = wanted DESC, p.symbol = wanted DESC, p.poem_rank, p.id LIMIT 1
MATCH (p)-[:INTERACTS_WITH {esscli: true}]-(q)
RETURN p.id AS protein, q.id AS partner, q.symbol AS symbol, q.poem_rank AS rank,
  [p, q] AS picture
ORDER BY rank, partner LIMIT $top
