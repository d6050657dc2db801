// The top hubs
// POEM's best proteins. A party hub is in one module, and a date hub in several.
// $top = 25
MATCH (p:Protein {dataset: $dataset})
USING INDEX SEEK p:Protein(dataset, id)
WHERE p.id IS NOT NULL AND p.poem_rank <= $top
RETURN p.poem_rank AS rank, p.id AS protein, p.symbol AS symbol, p.poem_score AS score,
  p.poem_hub_class AS hub_class, p.poem_modules AS modules, p.essential AS essential,
  [p] AS picture
ORDER BY rank
