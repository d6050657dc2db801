// Date hubs that bridge modules
// Many of a date hub's modules are near copies. These hubs join their strongest module to one
// that shares no other protein with it.
// $top = 10
MATCH (p:Protein {dataset: $dataset})
USING INDEX SEEK p:Protein(dataset, id)
WHERE p.id IS NOT NULL AND p.poem_hub_class = 'date'
WITH p ORDER BY p.poem_rank
CALL (p) {
  MATCH (p)-[tie:MEMBER_OF {esscli: true}]->(m:Module {method: 'poem'})
  WITH m ORDER BY tie.weighted_degree DESC, m.id
  WITH collect(m) AS modules
  WITH modules[0] AS first, modules[1..] AS others
  WITH *, [(first)<-[:MEMBER_OF {esscli: true}]-(q) WHERE q <> p | q] AS fellows
  UNWIND others AS second
  WITH * WHERE NOT EXISTS { (second)<-[:MEMBER_OF {esscli: true}]-(q) WHERE q IN fellows }
  RETURN first, second LIMIT 1
}
RETURN p.poem_rank AS rank, p.id AS protein, p.symbol AS symbol, p.essential AS essential,
  first.name AS first_module, first.size AS first_size,
  second.name AS second_module, second.size AS second_size,
  [p, first, second] AS picture
LIMIT $top
