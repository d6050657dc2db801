// High scorers not known to be essential
// A method's best proteins that are labelled non-essential or have no label.
// $method = "poem"
// $top = 25
WITH replace($method, '-', '_') AS method
MATCH (p:Protein {dataset: $dataset, esscli: true})
USING INDEX SEEK p:Protein(dataset, id)
WHERE p.id IS NOT NULL AND p[method + '_rank'] IS NOT NULL AND NOT coalesce(p.essential, false)
RETURN p[method + '_rank'] AS rank, p.id AS protein, p.symbol AS symbol,
  p[method + '_score'] AS score, p.essential AS essential, p.description AS description
ORDER BY rank LIMIT $top
