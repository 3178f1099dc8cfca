// Everyday Vietnamese words by class. The lists are model-labelled.

import { list } from "./phrases.js";

export const people = list(`
  mẹ, bố, cha, má, ba, ông, bà, anh, chị, em, chú, cô, bác, dì, cậu, cháu, vợ, chồng, bạn, thầy, sếp, khách, bé, vua
  cô giáo, thầy giáo, giáo viên, học sinh, sinh viên, bác sĩ, y tá, kỹ sư, công nhân, nông dân, ngư dân, cảnh sát
  công an, bộ đội, luật sư, nhà báo, phóng viên, ca sĩ, họa sĩ, nhạc sĩ, diễn viên, nhà văn, nhà thơ, đầu bếp, tài xế
  phi công, giám đốc, nhân viên, thư ký, kế toán, bảo vệ, khách hàng, hành khách, du khách, bệnh nhân, hàng xóm, cầu thủ
  trọng tài, huấn luyện viên, vận động viên, hiệu trưởng, giáo sư, nhà khoa học, lập trình viên, kiến trúc sư, thợ săn
  thợ mộc, thợ xây, thợ may, trẻ em, em bé, cậu bé, cô bé, cô gái, chàng trai, anh trai, chị gái, em gái, em trai, con gái
  con trai, ông nội, bà nội, ông ngoại, bà ngoại, bố mẹ, cha mẹ, ông bà, gia đình, bạn bè, đồng nghiệp, người dân, khán giả
  độc giả, tổng thống, thủ tướng, chủ tịch, bộ trưởng, thẩm phán, nạn nhân, tên trộm, kẻ trộm, tên cướp, công chúa, hoàng tử
  nhà vua, hoàng hậu, ông lão, bà lão, ông cụ, bà cụ, cụ già, đứa bé, đứa trẻ, thằng bé, con bé, bọn trẻ, lũ trẻ, mọi người, người lính
  thanh niên, thiếu nữ, đàn ông, phụ nữ, ông chủ, bà chủ, chủ nhà, lớp trưởng, học trò, thủy thủ, thợ điện, lính cứu hỏa, thám tử, phù thủy`);

export const groups = list(`
  công ty, chính phủ, nhà trường, ngân hàng, quốc hội, tòa án, đội tuyển, nhà nước, thành phố, quân đội, ban tổ chức
  nhà máy, cửa hàng, bệnh viện, doanh nghiệp, hội đồng, chính quyền, nhà xuất bản`);

/** Never given to the lexicon, so that they stand for the names that it lacks. */
export const names = list(`
  Nam, Lan, Hoa, Minh, Hùng, Mai, Tuấn, Linh, Hương, Dũng, Hà, An, Bình, Thảo, Trang, Long, Sơn, Hải, Ngọc, Phương, Quân, Huy
  Khoa, Vy, Nga, Oanh, Tùng, Việt, Hiệu, Thủy, Loan, Phúc, Khánh, Nhung, Yến, Tâm, Trung, Hiếu, Quỳnh, Duy, Kiên, Diệp, Tú, Uyên
  Trâm, Thịnh, Hằng, Cường, Nghĩa, Toàn, Vinh, Chi, Giang, Hạnh, Lộc, Nhi, Quang, Thư, Tom, Mary, John, Peter, Anna, David, Lisa
  Alice, Bob, Kevin, Laura, Mike, Sara, Paul, Nguyễn Du, Thu Hà, Minh Anh, Thanh Tùng, Bảo Ngọc, Văn Cao, Hoàng Long, Kim Liên
  Thắng, Thành, Công, Tiến, Chiến, Đạt, Đức, Lợi, Tài, Phát, Quyết, Hồng, Xuân, Thu, Vân, Cúc, Đào, Hiền, Lâm, Phong, Hòa, Bảo, Trí, Tấm, Cám
  Trần Hưng Đạo, Hồ Xuân Hương, Trịnh Công Sơn, Lê Thị Hoa, Nguyễn Văn An, Phạm Minh Tú, Vũ Trọng Phụng, Lý Thường Kiệt, Tô Hoài, Nam Cao`);

export const surnames = list(
  "Nguyễn, Nguyễn, Nguyễn, Trần, Lê, Phạm, Hoàng, Huỳnh, Phan, Vũ, Võ, Đặng, Bùi, Đỗ, Ngô, Dương",
);
export const middleNames = list("Văn, Thị, Hữu, Đình, Quốc, Thanh, Gia, Hoài, Mỹ, Thế, Trọng, Huy, Tuyết, Thái, Kim");

export const pronouns = list("tôi, tôi, tôi, họ, nó, hắn, mình, tớ, chúng tôi, chúng ta, chúng nó, ta");

export const animals = list(`
  mèo, chuột, chó, gà, vịt, lợn, heo, bò, trâu, ngựa, dê, cừu, thỏ, hổ, sư tử, voi, khỉ, gấu, sói, cáo, nai, hươu, rắn, ếch, rùa
  cá, cá sấu, cá mập, chim, đại bàng, diều hâu, quạ, sâu, ong, kiến, muỗi, ruồi, nhện, bướm, tôm, cua, sóc, báo, cọp`);

export const forces = list("bão, gió, lũ, mưa, lửa, sóng, cơn bão, động đất, nước lũ, xe tải, ô tô, xe máy, sét");

/** Each line: verbs, then the things that they take, with a classifier before a slash. */
export const actions = `
  ăn, nấu, mua, bán, làm, chuẩn bị, thích, rửa, cắt, nướng, luộc, chiên, gọt, hái, nếm: cơm, phở, bún, cháo, thịt, rau, cá, kẹo, mì, xôi, canh, bữa sáng, bữa tối, hoa quả, trái cây, thức ăn, cái/bánh, ổ/bánh mì, quả/táo, quả/cam, quả/chuối, quả/xoài, quả/trứng, củ/khoai, món ăn
  uống, pha, rót, mua, đun, đổ, gọi: nước, sữa, trà, cà phê, bia, rượu, thuốc, nước cam, ly/nước, cốc/sữa
  đọc, viết, dịch, in, gửi, nhận, xé, ký, sửa, xuất bản, mượn, soạn, kiểm tra, sao chép, nộp, chấm: cuốn/sách, quyển/truyện, lá/thư, bức/thư, tờ/báo, bài/thơ, bản/báo cáo, bản/hợp đồng, cuốn/tiểu thuyết, bài tập, tài liệu, tin nhắn, email, luận văn, hồ sơ, nhật ký
  xây, xây dựng, phá, phá hủy, sơn, thiết kế, dọn, dọn dẹp, quét, thuê, bán, sửa chữa, trang trí, đốt, tàn phá, cuốn trôi: ngôi/nhà, cây/cầu, căn/phòng, ngôi/trường, ngôi/chùa, con/đường, bức/tường, căn hộ, khách sạn, ngôi/làng, sân, mái nhà
  mua, bán, sửa, lấy, mang, cầm, ném, giấu, tìm, tìm thấy, đánh cắp, ăn trộm, dùng, sử dụng, chọn, nhặt, lau, vứt, đập, sản xuất, chế tạo, phát minh, đánh rơi, kéo, đẩy, cất, giữ, trộm, cướp: chiếc/xe, chiếc/xe đạp, chiếc/điện thoại, cái/máy tính, cái/bàn, cái/ghế, cái/bút, chiếc/đồng hồ, cái/ví, chiếc/túi, cái/cốc, cái/bát, quả/bóng, con/dao, chiếc/nhẫn, cái/hộp, chìa khóa, tiền, đồ chơi, món/quà, bó/hoa, đôi/giày, hộp/kẹo, chai/rượu, ti vi, máy ảnh, tủ lạnh
  mở, đóng, khóa, gõ: cánh/cửa, cửa, cửa, cửa sổ, cổng, cái/tủ
  giảng, chép, học, ôn, làm, thuộc, giao, sửa: bài, bài học, bài văn, từ mới, công thức
  xách, vác, khiêng, gánh, chở, gói, buộc, cân, mở, đổi: chiếc/túi xách, cái/va li, hàng, gạo, củi, hành lý, cái/thùng, chiếc/ba lô
  bật, tắt, lắp, tháo, cắm, chỉnh: đèn, cái/quạt, máy, điều hòa, cái/loa, bếp
  đào, cày, cuốc, lấp, xới, san: đất, ruộng, cái/giếng, cái/hố, vườn
  đếm, vay, tiêu, kiếm, rút, nộp, trả, quyên góp, tiết kiệm: tiền, vàng, vốn, học phí, thuế
  đeo, đội, mang, tháo, thử, khâu, vá, đan, thêu: chiếc/mũ, chiếc/nón, kính, khăn, đôi/dép, đôi/tất, chiếc/vòng
  mặc, giặt, may, phơi, ủi, cởi, thay: chiếc/áo, cái/quần, chiếc/váy, quần áo, áo dài, áo khoác
  trồng, tưới, chặt, thu hoạch, nhổ, bẻ, gặt: cây, lúa, hoa, rau, ngô, cỏ, bông/hoa
  vẽ, xem, chụp, treo, ngắm, quay: bức/tranh, bức/ảnh, bộ/phim, phong cảnh, bản đồ
  hát, nghe, sáng tác, biểu diễn: bài hát, nhạc, bản/nhạc, dân ca
  học, dạy, nghiên cứu, hiểu, yêu thích: toán, lịch sử, tiếng Anh, tiếng Việt, văn học, vật lý, hóa học, âm nhạc
  chơi, đá, xem, tập: bóng, bóng đá, cờ, đàn, cầu lông, trò chơi
  lái, rửa, đỗ: xe, ô tô, xe máy, xe buýt, máy bay, con/tàu
  thông qua, ban hành, công bố, phê duyệt, hủy, thực hiện, hoàn thành, tổ chức, giải quyết, thảo luận, phát triển, đề xuất, ủng hộ, phản đối, từ chối, chấp nhận, phát hiện, thay đổi, giải, trả lời, quên: luật, kế hoạch, dự án, chính sách, kết quả, cuộc họp, vấn đề, công việc, sản phẩm, phần mềm, chương trình, hội nghị, bữa tiệc, câu hỏi, bài toán, quy định, ý tưởng, chuyến bay`
  .trim()
  .split("\n")
  .map((line) => ({ verbs: list(line.split(":")[0]), things: list(line.split(":")[1]) }));

export const personVerbs = list(`
  yêu, ghét, đánh, mắng, khen, phạt, bắt, gặp, thăm, đón, ôm, hôn, cứu, giết, lừa, nhìn, thấy, nhìn thấy, tìm, chờ, đợi, nhớ, chào
  mời, chê, phê bình, khen ngợi, khen thưởng, sa thải, tuyển dụng, bắt giữ, bắt cóc, tấn công, bảo vệ, chăm sóc, khám, chữa, phỏng vấn
  theo dõi, đánh bại, đánh thức, kiện, bầu, chọn, dắt, bế, nuôi, thương, yêu quý, kính trọng, trêu, đuổi, đẩy, đấm, bắn, cưới, giúp đỡ
  ru, dỗ, cõng, bồng, gọi, hỏi, tát, chửi, la, dọa, tin, giúp, tiễn, rủ, thuê, bỏ, trói, nhốt, thả, tha, huấn luyện, an ủi
  động viên, cổ vũ, tố cáo, xét xử, kết án, truy đuổi, bắt nạt, chọc, nhắc, khuyên, quát, thưởng, vượt, đỡ, dìu, kéo, xô, ngắm, hẹn`);

export const animalVerbs = list(
  "đuổi, bắt, cắn, ăn, vồ, săn, đốt, húc, đá, mổ, nuốt, tha, rượt, cào, giết, tấn công, dọa",
);

/** Second verbs that give the result of the first. */
export const results = list("chết, vỡ, gãy, đổ, hỏng, mất, chìm, rách, xong, hết, trúng, sập, nát");

export const givingVerbs = list("tặng, gửi, đưa, trả, bán, giao, trao");

export const plainVerbs = list(`
  ngủ, chạy, khóc, cười, hát, nhảy, múa, bơi, làm việc, học, chơi, nghỉ ngơi, đi bộ, nói chuyện, sủa, hót, bay, la hét, tắm`);

export const adjectives = list(`
  đẹp, mới, cũ, to, nhỏ, lớn, đen, trắng, đỏ, xanh, vàng, ngon, hay, tốt, dài, trẻ, già, giỏi, ngoan, xinh, béo, quý, nổi tiếng
  quan trọng, thông minh, dễ thương, hung dữ`);

export const times = list(
  "hôm qua, hôm nay, ngày mai, sáng nay, tối qua, chiều nay, đêm qua, năm ngoái, bây giờ, hôm kia",
);

export const places = list(`
  nhà, trường, chợ, vườn, bếp, lớp, rừng, sân, phòng, công viên, thư viện, siêu thị, nhà hàng, văn phòng, sân bay, Hà Nội, Huế
  Sài Gòn, Đà Nẵng, Việt Nam`);

/** Further words for the lexicon alone, by universal part of speech. */
export const otherWords: Readonly<Record<string, readonly string[]>> = {
  VERB: list(`
    bắt đầu, kết thúc, tiếp tục, cố gắng, quyết định, hy vọng, mong muốn, tin tưởng, nghi ngờ, lo lắng, suy nghĩ, tưởng tượng, cảm thấy
    cảm ơn, xin lỗi, tha thứ, giải thích, giới thiệu, hướng dẫn, thuyết phục, khuyên, hứa, thề, kể, hỏi, đề nghị, yêu cầu, cho phép
    ngăn cản, cấm, đồng ý, thừa nhận, phủ nhận, xác nhận, khẳng định, thông báo, tuyên bố, cảnh báo, nhắc nhở, phàn nàn, tranh luận
    trò chuyện, liên lạc, gặp gỡ, chia tay, kết hôn, ly hôn, sinh sống, di chuyển, du lịch, khởi hành, trở về, trở lại, trở thành
    trở nên, xuất hiện, biến mất, xảy ra, tồn tại, qua đời, thức dậy, nấu ăn, mua sắm, tiết kiệm, thanh toán, vay, nợ, kiếm, tiêu
    đầu tư, kinh doanh, quản lý, điều hành, điều tra, điều trị, phẫu thuật, cung cấp, phục vụ, hỗ trợ, tham gia, tham dự, tham quan
    luyện tập, học tập, tốt nghiệp, ghi nhớ, nhận ra, khám phá, tìm kiếm, tìm hiểu, quan sát, so sánh, đánh giá, phân tích, tính toán
    lựa chọn, sắp xếp, cải thiện, tăng, giảm, mở rộng, thành lập, tạo, tạo ra, xóa, cài đặt, tải, lưu, bật, tắt, chia sẻ, trao đổi
    vận chuyển, xuất khẩu, nhập khẩu, chiếm, xâm lược, tiêu diệt, đe dọa, xúc phạm, phản bội, tôn trọng, ngưỡng mộ, chiến thắng, thua
    vượt qua, từ bỏ, chịu đựng, tận hưởng, thưởng thức, lắng nghe, chú ý, quan tâm, chờ đợi, đón tiếp, chúc mừng, ăn mừng, ăn cắp
    trốn, trốn thoát, leo, trèo, ngã, rơi, vỡ, cháy, nổ, đâm, tông, đè, chôn, đào, buộc, gói, dán, gấp, trộn, câu, bẫy, nhốt, thả
    cưỡi, chở, khiêng, vác, xách, nâng, đặt, đeo, đội, cạo, chải, gội, hút, thổi, ngửi, liếm, nhai, vẫy, vỗ, tát, đếm, đo, đoán, mơ
    xay, giã, nghiền, thái, băm, bóc, vắt, khuấy, múc, xúc, gắp, hấp, kho, xào, rán, rang, ướp, nặn, đúc, rèn, mài, cưa, đục, khoan
    bào, đẽo, khắc, tạc, tô, kẻ, ghi, gạch, tẩy, dệt, nhuộm, xếp, trải, phủ, che, đậy, bọc, cuộn, xoay, vặn, lật, lăn, lắc, rung, ấn
    bấm, nhấn, chạm, sờ, nắm, bóp, véo, gãi, xoa, bôi, giẫm, đạp, sút, chuyền, ném, quăng, tung, hứng, chụp, giật, giành, đoạt, tịch thu
    gieo, cấy, bón, tỉa, xén, vun, chăn, xua, lùa, gặm, rỉa, ngoạm, chích, hút, phun, xịt, bơm, dập, thắp, châm, nhóm, sưởi, sấy, ngâm
    tiêm, băng, mổ xẻ, kê, phát, chia, góp, gom, thu, nhập, xuất, đăng, đăng ký, đặt hàng, quảng cáo, bảo hành, lắp ráp, lắp đặt
    chèo, đạp xe, điều khiển, vận hành, khai thác, chế biến, bảo quản, bảo tồn, khôi phục, nâng cấp, cập nhật, thử nghiệm, chứng minh
    mô tả, miêu tả, trình bày, phát biểu, kêu gọi, phê phán, chỉ trích, ca ngợi, tôn vinh, bổ nhiệm, bác bỏ, phê chuẩn, ký kết, vi phạm
    ghi âm, thu âm, biên soạn, biên tập, sưu tầm, triển lãm, tài trợ, trao tặng, cho thuê, thừa kế, sở hữu, chứa, gây, gây ra, tránh`),
  NOUN: list(`
    cuộc sống, cuộc đời, thế giới, đất nước, quốc gia, xã hội, văn hóa, kinh tế, chính trị, giáo dục, khoa học, công nghệ, nghệ thuật
    thể thao, sức khỏe, môi trường, thiên nhiên, thời tiết, khí hậu, không khí, bầu trời, mặt trời, mặt trăng, ngôi sao, trái đất
    thời gian, tương lai, quá khứ, hiện tại, cuối tuần, buổi sáng, buổi chiều, buổi tối, bữa trưa, sinh nhật, kỳ nghỉ, chủ nhật
    mùa xuân, mùa hè, mùa thu, mùa đông, ngôn ngữ, ngoại ngữ, từ điển, câu chuyện, tin tức, thông tin, dữ liệu, ý kiến, ý nghĩa, lý do
    nguyên nhân, mục đích, mục tiêu, cơ hội, khả năng, kinh nghiệm, kiến thức, thói quen, sở thích, ước mơ, giấc mơ, bí mật, sự thật
    sai lầm, tai nạn, chiến tranh, hòa bình, tình yêu, tình bạn, cảm giác, trách nhiệm, nhiệm vụ, lời khuyên, câu trả lời, bài học
    kỳ thi, đại học, trường học, lớp học, bảo tàng, nhà thờ, nhà ga, bưu điện, bãi biển, nông thôn, ngoại ô, thủ đô, đường phố, địa chỉ
    phòng khách, phòng ngủ, nhà bếp, nhà vệ sinh, cầu thang, thang máy, tàu hỏa, taxi, hộ chiếu, hành lý, va li, hóa đơn, mật khẩu
    bút chì, bàn phím, màn hình, máy giặt, giày, mũ, kính, giường, gối, chăn, gương, đèn, nồi, chảo, đũa, thìa, muối, bơ, sô cô la
    cà chua, cà rốt, dưa hấu, khoai tây, động vật, thú cưng, con người, đàn ông, phụ nữ, người lớn, trẻ con, bạn gái, bạn trai
    người yêu, cơ thể, khuôn mặt, trái tim, bàn tay, giải thưởng, trận đấu, bàn thắng, học bổng, tiền lương, giá cả, thị trường, mùa màng
    cặp sách, thước kẻ, bút mực, vở, giấy, phấn, bảng, búa, kìm, đinh, kéo, kim, chỉ, dây, lưới, rổ, xô, chậu, chổi, thảm, chiếu, rèm
    thóc, đậu, lạc, mía, sắn, dừa, bưởi, nho, mít, ổi, chanh, ớt, tỏi, hành, gừng, nấm, kem, chè, mật ong, nước mắm, bánh chưng, nem
    gỗ, đá, cát, gạch, sắt, than, tre, lá, cành, rễ, hạt, tổ, chuồng, hang, ao, hồ, suối, sông, núi, đồi, đảo, cánh đồng, hàng rào`),
  ADJ: list(`
    hạnh phúc, vui vẻ, buồn, mệt mỏi, tức giận, sợ hãi, ngạc nhiên, thất vọng, hài lòng, tự hào, cô đơn, bận rộn, rảnh, đói, khát, no
    khỏe mạnh, ốm, giàu, nghèo, chăm chỉ, lười biếng, cẩn thận, lịch sự, tốt bụng, trung thực, dũng cảm, kiên nhẫn, ngu ngốc, xinh đẹp
    thú vị, tuyệt vời, nhàm chán, khó khăn, dễ dàng, đơn giản, phức tạp, nguy hiểm, an toàn, cần thiết, hữu ích, đặc biệt, bình thường
    kỳ lạ, chính xác, rõ ràng, nhanh chóng, chậm, yên tĩnh, ồn ào, sạch sẽ, bẩn, nóng, lạnh, ấm, mát, đắt, rẻ, nặng, nhẹ, rộng, hẹp`),
  ADV: list(`
    luôn luôn, thường xuyên, thỉnh thoảng, đôi khi, hiếm khi, vừa mới, sắp, từng, chưa, chẳng, đừng, hãy, vẫn, cũng, đều, rất, khá
    hơi, lắm, có lẽ, hình như, hầu như, ngay lập tức, đột nhiên, dần dần`),
};
