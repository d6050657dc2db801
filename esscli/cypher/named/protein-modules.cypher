// A protein's modules
// The POEM modules of the protein with this identifier or symbol, by how tightly it is bound in
// each. With no name: the top hub's.
// $protein = ""
WITH $protein AS wanted
MATCH (p:Protein {dataset: $dataset, esscli: true})
USING INDEX SEEK p:Protein(dataset, id)
WHERE p.id IS NOT NULL AND (wanted = '' OR toLower(wanted) IN [toLower(p.id), toLower(p.symbol)])
WITH p ORDER BY p.id = wanted DESC, p.symbol = wanted DESC, p.poem_rank, p.id LIMIT 1
MATCH (p)-[tie:MEMBER_OF {esscli: true}]->(m:Module {method: 'poem'})
RETURN p.id AS protein, p.symbol AS symbol, m.name AS module, m.size AS size,
  tie.weighted_degree AS weighted_degree,
  COLLECT { MATCH (m)<-[:MEMBER_OF {esscli: true}]-(q) RETURN q.symbol ORDER BY q.symbol } AS members,
  [p, m] AS picture
ORDER BY weighted_degree DESC, module
