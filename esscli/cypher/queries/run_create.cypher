MATCH (d:Dataset {esscli_name: $dataset})
CREATE (run:Run {dataset: $dataset, esscli: true, current: true, finished_at: datetime.realtime()})
CREATE (run)-[:ON {esscli: true}]->(d)
SET run += $run
