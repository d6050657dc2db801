// A complex through the cycle
// Which subunits are active at each time point, for a known complex whose name contains the text
// given. With no text: the proteasome, or else the largest complex.
// $complex = ""
WITH toLower($complex) AS wanted
MATCH (p:Protein {dataset: $dataset})-[:ANNOTATED_WITH {esscli: true}]->(c:Complex)
USING INDEX SEEK p:Protein(dataset, id)
WHERE p.id IS NOT NULL AND toLower(c.name) CONTAINS wanted
WITH wanted, c, p ORDER BY p.symbol
WITH wanted, c, collect(p) AS subunits
ORDER BY wanted = '' AND c.name =~ '(?i).*proteasome.*' DESC, size(subunits) DESC, c.id LIMIT 1
MATCH (t:TimePoint {dataset: $dataset, esscli: true}) WHERE t.stale IS NULL
WITH *, [p IN subunits WHERE EXISTS { (p)-[:ACTIVE_AT {esscli: true}]->(t) }] AS awake
RETURN c.name AS complex, t.index AS time, size(subunits) AS subunits, size(awake) AS active,
  [p IN awake | p.symbol] AS symbols,
  [t] + awake AS picture
ORDER BY time
