// A module beside the complex that it matches
// A known complex whose name contains the text given, with the POEM module that overlaps it best.
// With no text: the proteasome, or else the best match of all.
// $complex = ""
WITH toLower($complex) AS wanted
MATCH (p:Protein {dataset: $dataset})-[:ANNOTATED_WITH {esscli: true}]->(c:Complex)
USING INDEX SEEK p:Protein(dataset, id)
WHERE p.id IS NOT NULL AND toLower(c.name) CONTAINS wanted
WITH wanted, c, collect(p) AS subunits
UNWIND subunits AS p
MATCH (p)-[:MEMBER_OF {esscli: true}]->(m:Module {method: 'poem'})
WITH wanted, c, subunits, m, count(*) AS shared
WITH *, toFloat(shared) / (size(subunits) + m.size - shared) AS jaccard
ORDER BY wanted = '' AND c.name =~ '(?i).*proteasome.*' DESC, jaccard DESC, shared DESC, c.id, m.id
LIMIT 1
WITH *, [(m)<-[:MEMBER_OF {esscli: true}]-(p) | p] AS members
UNWIND members + [p IN subunits WHERE NOT p IN members] AS p
RETURN c.name AS complex, m.name AS module, jaccard, p.id AS protein, p.symbol AS symbol,
  p IN subunits AS in_complex, p IN members AS in_module, p.essential AS essential,
  [c, m, p] AS picture
ORDER BY p.poem_rank, protein
