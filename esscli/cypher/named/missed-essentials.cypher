// Essentials that every method misses
// Essential proteins that no stored ranking has among its best, the worst missed first.
// $within = 500
WITH $within AS within
MATCH (run:Run {dataset: $dataset, current: true, esscli: true})
WITH within, collect(replace(run.name, '-', '_') + '_rank') AS ranks
MATCH (p:Protein {dataset: $dataset, esscli: true})
USING INDEX SEEK p:Protein(dataset, id)
WHERE p.id IS NOT NULL AND p.essential
UNWIND ranks AS rank
WITH within, p, min(p[rank]) AS best_rank
WHERE best_rank IS NULL OR best_rank > within
RETURN p.id AS protein, p.symbol AS symbol, best_rank,
  COUNT { (p)-[:INTERACTS_WITH {esscli: true}]-() } AS degree, p.description AS description
ORDER BY best_rank DESC, protein
