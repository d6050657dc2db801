// Each time point's active proteins.
MATCH (t:TimePoint {dataset: $dataset, esscli: true})<-[:ACTIVE_AT {esscli: true}]-(p)
RETURN t.index AS time, collect(p.id) AS proteins
