// One protein's named properties, with its time points, modules and annotations.
MATCH (p:Protein {dataset: $dataset, id: $id})
USING INDEX SEEK p:Protein(dataset, id)
RETURN [name IN $names | p[name]] AS values,
  COLLECT {
    MATCH (p)-[:ACTIVE_AT {esscli: true}]->(t:TimePoint)
    RETURN [t.index, t.label] ORDER BY t.index
  } AS times,
  COLLECT {
    MATCH (p)-[r:MEMBER_OF {esscli: true}]->(m:Module)
    RETURN [m.method, m.name, m.size, r.weighted_degree]
    ORDER BY m.method, r.weighted_degree DESC, m.id
  } AS modules,
  COLLECT {
    MATCH (p)-[r:ANNOTATED_WITH {esscli: true}]->(g)
    RETURN [r.source, g.id, g.name] ORDER BY r.source, g.name, g.id
  } AS annotations
