// Each time point's active proteins.
MATCH (t:TimePoint {dataset: $dataset, esscli: true})<-[:ACTIVE_AT {esscli: true}]-(p)
USING SCAN t:TimePoint
RETURN t.index AS time, collect(p.id) AS proteins
