// The Browser styles by label only, so POEM's classes are labels too.
MATCH (p:Protein {dataset: $dataset})
USING INDEX SEEK p:Protein(dataset, id)
WHERE p.id IS NOT NULL AND p.esscli
WITH p, p.poem_hub_class AS class
FOREACH (_ IN CASE WHEN class = 'date' THEN [1] ELSE [] END | SET p:DateHub)
FOREACH (_ IN CASE WHEN class = 'date' THEN [] ELSE [1] END | REMOVE p:DateHub)
FOREACH (_ IN CASE WHEN class = 'party' THEN [1] ELSE [] END | SET p:PartyHub)
FOREACH (_ IN CASE WHEN class = 'party' THEN [] ELSE [1] END | REMOVE p:PartyHub)
