# An Ultralytics YOLO for the whole table. Its classes are in feltwatch_vision/detections.py.
nc: 15
reg_max: 1 # a box need not be exact, so it gets the cheapest head
activation: nn.ReLU() # in 8-bit arithmetic it costs nothing
backbone:
  - [-1, 1, Conv, [16, 4, 4, 0]]
  - [-1, 1, Conv, [16, 3, 1]]
  - [-1, 1, Conv, [32, 3, 2]]
  - [-1, 1, Bottleneck, [32]] # 3: stride 8
  - [-1, 1, Conv, [64, 3, 2]]
  - [-1, 3, Bottleneck, [64]] # 5: stride 16
  - [-1, 1, Conv, [96, 3, 2]]
  - [-1, 2, Bottleneck, [96]] # 7: stride 32
head:
  - [-1, 1, Conv, [48, 1, 1]]
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 5], 1, Concat, [1]]
  - [-1, 1, Conv, [64, 1, 1]]
  - [-1, 1, Conv, [48, 3, 1]]
  - [-1, 2, Bottleneck, [48]] # 13: stride 16, for piles and arms
  - [-1, 1, Conv, [32, 1, 1]]
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 3], 1, Concat, [1]]
  - [-1, 1, Conv, [32, 1, 1]] # 17: stride 8, for chips and far cards
  - [[17, 13], 1, Detect, [nc]]
